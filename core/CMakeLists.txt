sandtable_module(core/level LIBRARIES muparser::muparser)
sandtable_module(core/formats USES core_level LIBRARIES pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd PkgConfig::base64 PkgConfig::xxhash
                 ${SANDTABLE_CSV_LIBRARY})
# Only headers, so a game that links the core does not need it.
find_path(RAPIDJSON_HEADERS rapidjson/reader.h REQUIRED)
target_include_directories(core_formats SYSTEM PRIVATE ${RAPIDJSON_HEADERS})
sandtable_module(core/sim USES core_level LIBRARIES hwy::hwy TBB::tbb PkgConfig::xxhash)
sandtable_module(core/replay USES core_sim core_formats)
sandtable_module(core/analysis USES core_replay)
sandtable_module(core/embed USES core_sim core_formats)
# Lets the compiler turn selects in the kernels into vector code. Neither changes a result.
target_compile_options(core_sim PRIVATE -fno-trapping-math
                       $<$<NOT:$<OR:$<BOOL:${SANDTABLE_QUICK}>,$<CONFIG:Debug>>>:-O3>)
# Some forty small files that share their headers build far quicker together.
set_target_properties(core_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 18)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS sim/*_simd.cpp)
set_source_files_properties(${kernels} sim/behaviours/kinds.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# What these leave to plain loops is quicker so. GCC cannot see that their blocks get filled.
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS
                            "-fno-tree-vectorize;$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")
# Optimising GCC 12 reports the inactive members of a moved std::variant as uninitialised.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT SANDTABLE_QUICK)
  target_compile_options(core_formats PRIVATE -Wno-maybe-uninitialized)
endif()
