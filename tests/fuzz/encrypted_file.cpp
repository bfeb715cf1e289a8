// Fuzzes the command's reader of encrypted files. An input is a file as it stands, and also a list of edits to a valid
// one.
#include "formats/encrypted_file.hpp"

#include <sodium/core.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "edits.hpp"
#include "formats/failure.hpp"

namespace {

using namespace pqc::formats;
using pqc::test::expect;
using File = pqc::test::Edits::Buffer;

constexpr std::array<std::uint8_t, 32> shared_secret = {1, 2, 3};
constexpr std::size_t ciphertext_bytes = 20;

Consumer append_to(File& file) {
    return [&file](Bytes piece) { file.insert(file.end(), piece.begin(), piece.end()); };
}

bool try_to_decrypt(Bytes content, File& released) {
    try {
        const Reader file = read_from_memory(content, "file");
        const Envelope envelope{read_first_line(file), read_ciphertext(file, ciphertext_bytes)};
        decrypt_stream(envelope, shared_secret, file, append_to(released));
        return true;
    } catch (const Failure&) {
        return false;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    expect(sodium_init() >= 0, "libsodium starts");
    File released;
    expect(!try_to_decrypt({data, size}, released) && released.empty(), "nothing comes of a file made without the key");

    pqc::test::Edits edits(data, size);
    constexpr std::array<std::size_t, 8> lengths = {0, 0, 0, 0, 0, 0, chunk_bytes - 128, 2 * chunk_bytes - 128};
    const std::size_t least = lengths[edits.number(1) % lengths.size()];
    const File plain(least + edits.number(1), 'p');
    File valid;
    encrypt_file({"x25519-hqc-1-v5.1", Buffer(ciphertext_bytes, 7)}, shared_secret, read_from_memory(plain, "plain"),
                 append_to(valid));

    File edited = valid;
    edits.apply(std::array{&edited});
    const bool opened = try_to_decrypt(edited, released);
    expect(opened == (edited == valid), "a file opens exactly if it is unchanged");
    expect(opened ? released == plain : released.size() % chunk_bytes == 0, "only whole chunks come before a failure");
    expect(as_text(plain).starts_with(as_text(released)), "what is released is genuine");
    return 0;
}
