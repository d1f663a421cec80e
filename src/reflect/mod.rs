//! What a client API needs to know: entry points, resources, layouts and kernels.
