sandtable_module(core/level LIBRARIES muparser::muparser)
sandtable_module(core/formats USES core_level LIBRARIES nlohmann_json::nlohmann_json)
sandtable_module(core/sim USES core_level LIBRARIES hwy::hwy TBB::tbb PkgConfig::xxhash)
