cmake_minimum_required(VERSION 3.25)
project(Sandtable VERSION 0.1.0 LANGUAGES CXX)

option(SANDTABLE_TESTS "Build the tests and benchmarks" ON)
option(SANDTABLE_QUICK "Favour short rebuilds: precompiled headers, no optimised editor" OFF)
option(SANDTABLE_FUZZ "Build only the core and its fuzzer, with the flags of the fuzz preset" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would make results differ between machines.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                    -Wnon-virtual-dtor -Woverloaded-virtual)
add_compile_definitions(SANDTABLE_VERSION="${PROJECT_VERSION}")

include(core/dependencies.cmake)

# sandtable_module(core/sim USES core_level LIBRARIES TBB::tbb) makes the library core_sim from
# every source under that folder. The layering test holds its includes to what it USES.
function(sandtable_module folder)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES" ${ARGN})
  string(REPLACE "/" "_" name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp
       ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(${name} PUBLIC ${ARG_USES} ${ARG_LIBRARIES} fmt::fmt)

  set(visible ${folder})
  foreach(used IN LISTS ARG_USES)
    get_target_property(inherited ${used} SANDTABLE_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES visible)
  set_target_properties(${name} PROPERTIES SANDTABLE_VISIBLE "${visible}")
  set_property(GLOBAL APPEND PROPERTY SANDTABLE_MODULES ${name})
  if(NOT folder MATCHES "^core/")
    sandtable_use_qt(${name})
  endif()
endfunction()

function(sandtable_use_qt target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_link_libraries(${target} PRIVATE Qt6::Widgets)
  target_compile_definitions(${target} PRIVATE QT_DISABLE_DEPRECATED_BEFORE=0x060400)
  if(SANDTABLE_QUICK)
    target_compile_options(${target} PRIVATE -O0)
    target_precompile_headers(${target} REUSE_FROM qt_headers)
  elseif(NOT target STREQUAL editor_canvas)
    # This code spends its time in Qt and the core, and optimising it further only slows the build.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og> $<$<CONFIG:Debug>:-O0>)
  endif()
endfunction()

add_subdirectory(core)
if(SANDTABLE_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGL OpenGLWidgets Svg Multimedia)
if(SANDTABLE_QUICK)
  file(CONFIGURE OUTPUT qt_headers.cpp CONTENT "")
  add_library(qt_headers OBJECT ${PROJECT_BINARY_DIR}/qt_headers.cpp)
  target_link_libraries(qt_headers PRIVATE Qt6::Widgets)
  target_compile_definitions(qt_headers PRIVATE QT_DISABLE_DEPRECATED_BEFORE=0x060400)
  target_compile_options(qt_headers PRIVATE -O0)
  target_precompile_headers(qt_headers PRIVATE <QtWidgets> <filesystem> <random> <variant>)
endif()

add_subdirectory(resources)
add_subdirectory(editor)
add_subdirectory(app)
add_subdirectory(resources/install)
if(SANDTABLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
