add_executable(fuzzer fuzzer.cpp readers.cpp text_mutator.cpp ../support/extremes.cpp)
target_compile_definitions(fuzzer PRIVATE SANDTABLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzzer PRIVATE core_replay -fsanitize=fuzzer)
set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
