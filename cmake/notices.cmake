# Writes notices.txt, which has the licenses of Anyswipe and of the libraries that it installs.

# Package names, under which scripts/licenses.sh saves each license in the toolchain's environment.
set(libraries
  cli11 fmt icu libboost-headers libsodium libsqlite libstdcxx libutf8proc libzlib nlohmann_json
  miniz onnxruntime-cpp pugixml utfcpp yaml-cpp)
cmake_path(SET license_directory NORMALIZE ${JSON_INCLUDE_DIR}/../licences)

file(READ ${PROJECT_SOURCE_DIR}/LICENSE license_text)
set(notices "Anyswipe's code\n\n${license_text}
The notices of the lexicons, the models and the site are in share/anyswipe/site/notices.txt. Those of
the libraries inside the program, and in lib/anyswipe, follow.

libstdc++ and libgcc_s are GCC's, unchanged, under version 3 of the GNU General Public License
(https://www.gnu.org/licenses/gpl-3.0.html) with the exception given under libstdcxx. Their source is
at https://gcc.gnu.org. That of Eigen, which is inside ONNX Runtime, is at
https://gitlab.com/libeigen/eigen.
")

string(REPEAT - 80 separator)
foreach(library ${libraries})
  if(EXISTS ${license_directory}/${library}.txt)
    file(READ ${license_directory}/${library}.txt license_text)
  else()
    set(license_text "Its licence was not found when this was built.\n")
    install(CODE "message(WARNING [[notices.txt is incomplete: ${license_directory}/${library}.txt does not exist]])")
  endif()
  string(APPEND notices "\n${separator}\n\n${library}\n\n${license_text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/notices.txt "${notices}")
