// PQC_PORTABLE_ONLY needs no intrinsics header and no GNU extension. The standard headers come first, since they may.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <memory>
#include <new>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#if defined(__APPLE__)
#include <sys/random.h>
#endif

#define PQC_PORTABLE_ONLY
#undef __GNUC__
// Any intrinsics header would use one of these too.
#pragma GCC poison asm __asm __asm__ __attribute__ __extension__ __int128 __uint128_t __restrict __restrict__ gnu

#include <pqc/pqc.hpp>

namespace {

template <class A>
bool makes_sound_keys() {
    const auto keys = A::keygen();
    return keys && A::check(keys->public_key, keys->secret_key);
}

}  // namespace

int main() {
    using namespace pqc;
    const bool alone = !arch::Avx2::available() && !arch::Armv8::available() && !arch::Simd::available();
    const bool works =
        makes_sound_keys<hqc_1_v5_1>() && makes_sound_keys<snova_i_k>() && makes_sound_keys<perk_128_fast_3>();
    return alone && works ? EXIT_SUCCESS : EXIT_FAILURE;
}
