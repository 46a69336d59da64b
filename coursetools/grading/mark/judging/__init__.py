"""What a submission earns. `grader` is the way in, and `findings` is what comes out."""
