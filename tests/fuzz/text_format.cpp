// Fuzzes the command's reader of key files. An input is a text as it stands, and also a list of edits to a valid file.
#include "formats/text_format.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "edits.hpp"
#include "formats/failure.hpp"
#include "support/seeded_rng.hpp"

namespace {

using namespace pqc::formats;
using pqc::test::expect;

std::optional<Block> try_to_read(Bytes text, Kind kind) {
    try {
        Block block = read_text(text, kind);
        if (const auto& cost = block.protection) {
            expect(kind == Kind::SecretKey, "only a secret key has a passphrase");
            expect(cost->passes >= 1 && cost->passes <= 10 && cost->mebibytes >= 8 && cost->mebibytes <= 1024,
                   "the costs are within the documented limits");
        }
        return block;
    } catch (const Failure&) {
        return std::nullopt;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    pqc::test::Edits edits(data, size);
    const auto kind = static_cast<Kind>(edits.number(1) % 5);
    if (const auto block = try_to_read({data, size}, kind)) {
        expect(try_to_read(write_text(*block), kind) == block, "what was read can be written and read again");
    }

    Block block{kind, "snova-i-k", Buffer(edits.number(1))};
    pqc::test::SeededRng(block.bytes.size()).fill(block.bytes);
    if (kind == Kind::SecretKey && edits.number(1) % 4 != 0) {
        block.protection = {std::string(64, 'f'), edits.number(1) % 16, edits.number(2) % 1500};
        const Protection& cost = *block.protection;
        if (cost.passes == 0 || cost.passes > 10 || cost.mebibytes < 8 || cost.mebibytes > 1024) {
            expect(!try_to_read(write_text(block), kind), "an unreasonable cost is refused, whatever the checksum");
            return 0;
        }
    }
    const Buffer valid = write_text(block);
    expect(try_to_read(valid, kind) == block, "what was written is read");

    pqc::test::Edits::Buffer text(valid.begin(), valid.end());
    if (edits.number(1) % 4 == 0) text.insert(text.end(), valid.begin(), valid.end());
    edits.apply(std::array{&text});
    expect(try_to_read(text, kind).value_or(block) == block, "an edited file reads the same, or not at all");
    return 0;
}
