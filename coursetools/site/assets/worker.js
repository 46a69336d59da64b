// Python, away from the page: a learner's endless loop costs this worker, and nothing else.
import { loadPyodide } from "./python/pyodide.js";
import createPyodideModule from "./python/pyodide.asm.js";

// By the worker's name: the archives to unpack, and the module whose `answer` takes the requests.
const PROGRAMS = {
  exercises: { archives: ["numpy.zip", "course.zip"], module: "coursetools.site.questions.checker" },
  own_numbers: { archives: ["numpy.zip", "course.zip", "own_numbers.zip"], module: "coursetools.site.own_numbers.worker" },
};
const folder = new URL("python/", import.meta.url).href;
const fail = () => postMessage("failed");

// When its .wasm file is missing or cut short, Pyodide only writes to the console, and waits for ever.
// Reading the file ourselves also spares us a host that serves it under the wrong type.
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    return await WebAssembly.instantiate(await (await response).arrayBuffer(), imports);
  } catch (error) {
    fail();
    throw error;
  }
};

async function start({ archives, module }) {
  const downloads = Promise.all(archives.map(async (name) => (await fetch(folder + name)).arrayBuffer()));
  const [python, contents] = await Promise.all([loadPyodide({ indexURL: folder, createPyodideModule }), downloads]);
  for (const content of contents) python.unpackArchive(content, "zip");
  return python.pyimport(module);
}

const ready = start(PROGRAMS[self.name]);
ready.then(() => postMessage("ready"), fail);
onmessage = async ({ data }) => {
  try {
    postMessage(JSON.parse((await ready).answer(JSON.stringify(data))));
  } catch {
    postMessage("crashed"); // out of memory, for one
  }
};
