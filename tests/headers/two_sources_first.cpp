// A definition in a header that is not inline fails this program's link. Both files use the same algorithm, so that the
// linker also has to merge its templates and its assembly.
#include <cstdlib>

#include "every_header.hpp"
#include "two_sources.hpp"

int main() {
    const auto keys = Kem::keygen();
    if (!keys) return EXIT_FAILURE;
    const auto sent = encapsulate_elsewhere(keys->public_key);
    if (!sent) return EXIT_FAILURE;
    const auto received = Kem::decaps(keys->secret_key, sent->ciphertext);
    return received && *received == sent->shared_secret ? EXIT_SUCCESS : EXIT_FAILURE;
}
