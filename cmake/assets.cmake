# Copies the built-in layouts, models, prompts and donor's texts to build/assets, for the CLI and
# the site. scripts/build.sh adds the lexicons, because building them requires the CLI.
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  layouts/*.json models/*.onnx models/languages/*.context
  collector/data/prompts/*.txt collector/data/texts/*.json)

set(copies)
foreach(asset ${assets})
  string(REGEX REPLACE "^collector/data/" "" name ${asset})
  string(REGEX REPLACE "^models/languages/" "models/" name ${name})
  cmake_path(SET copy NORMALIZE ${PROJECT_BINARY_DIR}/../assets/${name})
  add_custom_command(OUTPUT ${copy}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/${asset} ${copy}
    DEPENDS ${PROJECT_SOURCE_DIR}/${asset}
    COMMENT "Copying ${asset}"
    VERBATIM)
  list(APPEND copies ${copy})
endforeach()
add_custom_target(anyswipe_assets DEPENDS ${copies})
