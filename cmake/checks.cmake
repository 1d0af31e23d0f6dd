# The checks of `./run test`, as CTest tests. A label is a group that `./run test GROUP` selects.
enable_testing()

# add_check(NAME GROUP COST FUNCTION [ARGUMENT...])
#
# Runs a function of scripts/check.sh. CTest starts the checks with the highest COST first, so it
# is roughly the duration in seconds.
function(add_check name group cost)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/run_check.sh ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${group} COST ${cost} TIMEOUT 2400)
endfunction()

add_check(core-tests unit 20 build/bin/anyswipe_tests --gtest_brief=1)
add_check(server-tests unit 10 build/bin/anyswipe_server_tests --gtest_brief=1)
add_check(pytest python 300 pytest)
add_check(node-tests node 200 run_node_tests wasm package docs)
add_check(browser-tests browser 900 run_node_tests web collector)
add_check(cross-browser-tests browser 1 run_node_tests browsers)
add_check(address-sanitizer sanitizers 600 check_sanitizer address anyswipe_tests anyswipe_server_tests)
add_check(thread-sanitizer sanitizers 250 check_sanitizer thread anyswipe_server_tests)
add_check(clang-tidy tidy 100 check_cpp_lint)
add_check(clang-format lint 5 check_cpp_format)
add_check(ruff-format lint 1 ruff format --check --quiet)
add_check(ruff lint 1 ruff check --quiet)
add_check(mypy lint 15 mypy)
add_check(biome lint 2 npm run --silent lint)
add_check(tsc lint 3 npm run --silent typecheck)

# Browsers that compete with each other for the processor miss their timeouts.
set_tests_properties(node-tests browser-tests PROPERTIES RESOURCE_LOCK browser)
# Full browsers render in software, and so need every core.
set_tests_properties(cross-browser-tests PROPERTIES RUN_SERIAL ON)
