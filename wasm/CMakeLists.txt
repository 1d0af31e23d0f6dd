# Outputs core.mjs, core.wasm, tools.mjs and tools.wasm to build/wasm, for `npm run build`.
file(GLOB sources CONFIGURE_DEPENDS bindings/shared/*.cpp)
add_library(anyswipe_shared_bindings OBJECT ${sources})
enable_unity_build(anyswipe_shared_bindings)
target_compile_options(anyswipe_shared_bindings PRIVATE $<$<CONFIG:Release>:-Os>)
target_link_libraries(anyswipe_shared_bindings PUBLIC anyswipe_core embind)

function(add_module name directory)
  set(target anyswipe_wasm_${name})
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  add_executable(${target} ${sources})
  enable_unity_build(${target})
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
  target_link_libraries(${target} PRIVATE anyswipe_shared_bindings)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}
    SUFFIX .mjs
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(${target} PRIVATE
    -sEXPORT_ES6
    # The caller supplies the binary, so the same build also runs in workers and Node.
    -sENVIRONMENT=web
    -sINCOMING_MODULE_JS_API=wasmBinary
    -sFILESYSTEM=0
    # No eval, so that a strict Content-Security-Policy allows it.
    -sDYNAMIC_EXECUTION=0
    -sEMBIND_AOT
    -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=1MB)
endfunction()

# Two modules, so that a keyboard downloads nothing of the layout tools.
add_module(core bindings)
add_module(tools tools/bindings)
