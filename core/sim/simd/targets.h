#pragma once

// Included before any Highway header, so that every kernel is built for the same instruction sets.
// No processor of the last fifteen years stops at this one.
#define HWY_DISABLED_TARGETS HWY_SSSE3
