// Signs and verifies a file of any size in pieces: the one that the argument names, or else this program.
#include <array>
#include <cstddef>
#include <cstdio>
#include <fstream>

#include <pqc/snova.hpp>

namespace {

using Sig = pqc::snova_i_k;

// `stream` is a signer or a verifier.
bool feed(auto& stream, const char* path) {
    std::ifstream file(path, std::ios::binary);
    std::array<char, 4096> piece{};
    while (file.read(piece.data(), piece.size()).gcount() > 0) {
        stream.update(pqc::bytes_of({piece.data(), static_cast<std::size_t>(file.gcount())}));
    }
    if (!file.eof()) std::fprintf(stderr, "cannot read %s\n", path);
    return file.eof();
}

}  // namespace

int main(int count, char** arguments) {
    const char* const path = arguments[count > 1 ? 1 : 0];
    const auto keys = Sig::keygen();
    if (!keys) return 1;

    Sig::Signature signature;
    Sig::Signer signer;
    if (!signer.start(keys->secret_key) || !feed(signer, path) || !signer.finish(signature)) return 1;

    // Trust no piece before `finish` has succeeded.
    Sig::Verifier verifier;
    if (!verifier.start(keys->public_key, signature) || !feed(verifier, path) || !verifier.finish()) return 1;
    std::printf("signed and verified %s, in %zu bytes\n", path, Sig::Signature::size);
}
