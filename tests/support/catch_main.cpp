// Catch2 2 has no library to link: its implementation is compiled here, once.
#define CATCH_CONFIG_MAIN
#include "support/catch.hpp"
