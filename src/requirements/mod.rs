//! The capabilities, extensions, versions and Vulkan features that a module needs.
