// Record short stack traces for allocations, which makes AddressSanitizer faster.
extern "C" const char* __asan_default_options() { return "malloc_context_size=4"; }

// ONNX Runtime never frees the CPU information that cpuinfo allocates.
extern "C" const char* __lsan_default_suppressions() { return "leak:cpuinfo_\n"; }
