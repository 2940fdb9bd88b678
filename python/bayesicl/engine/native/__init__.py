"""What the compiled kernels share: the compiler, the layout of a job, and threads."""
