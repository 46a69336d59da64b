"""Deny the system calls whose effect outlives a process, with a seccomp filter.

Without it, a notebook could leave a message for the next one, or hold memory that no process is
charged with.
"""

import ctypes
import errno
import platform
import struct

_MACHINES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}  # AUDIT_ARCH, from linux/audit.h
_DENIED = {  # each call's number on those machines
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "ioprio_set": (251, 30),
    "socket": (41, 198),  # a closed connection lingers for a minute; `socketpair` is allowed
    "io_uring_setup": (425, 425),  # another way to make a socket
}
_X32_CALLS = 0x40000000  # from here up, the same calls under other numbers

# From linux/filter.h, linux/seccomp.h and linux/prctl.h.
_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_CALL_NUMBER, _CALL_MACHINE = 0, 4
_ALLOW, _DENY = 0x7FFF0000, 0x00050000 | errno.EPERM
_SET_NO_NEW_PRIVILEGES, _SET_SECCOMP, _FILTER_MODE = 38, 22, 2


def deny_lasting_calls() -> bool:
    """Filter this process and its children for good. False if this machine cannot."""
    if platform.machine() not in _MACHINES:
        return False
    instructions = _filter(platform.machine())
    code = ctypes.create_string_buffer(b"".join(instructions))
    program = struct.pack("HP", len(instructions), ctypes.addressof(code))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
    prctl(_SET_NO_NEW_PRIVILEGES, word(1), word(0), word(0), word(0))
    return bool(prctl(_SET_SECCOMP, word(_FILTER_MODE), program) == 0)


def _filter(machine: str) -> list[bytes]:
    def instruction(operation: int, value: int, skip_if_true: int = 0, else_skip: int = 0) -> bytes:
        return struct.pack("HBBI", operation, skip_if_true, else_skip, value)

    deny, column = instruction(_RETURN, _DENY), list(_MACHINES).index(machine)
    instructions = [
        instruction(_LOAD, _CALL_MACHINE),
        instruction(_JUMP_IF_EQUAL, _MACHINES[machine], skip_if_true=1),
        deny,
        instruction(_LOAD, _CALL_NUMBER),
        instruction(_JUMP_IF_AT_LEAST, _X32_CALLS, else_skip=1),
        deny,
    ]
    for numbers in _DENIED.values():
        instructions += [instruction(_JUMP_IF_EQUAL, numbers[column], else_skip=1), deny]
    return [*instructions, instruction(_RETURN, _ALLOW)]
