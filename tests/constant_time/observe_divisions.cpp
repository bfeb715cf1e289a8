// Prints the label, and "site:hash" for each division that the operation reached. divisions.py has made each of them
// add its operands to a slot of its own.
#include <cstdint>
#include <cstdio>

#include "observer.hpp"

struct DivisionSlot {
    std::uint64_t hash;
    std::uint64_t reached;
};

extern "C" DivisionSlot pqc_division_slots[];
extern "C" const std::uint32_t pqc_division_count;

void pqc::test::observe(const char* label, Operation operation) {
    const std::span slots(pqc_division_slots, pqc_division_count);
    for (DivisionSlot& slot : slots) slot = {};
    operation();
    std::printf("%s", label);
    for (unsigned site = 0; site < slots.size(); ++site) {
        const std::uint64_t hash = slots[site].hash;
        // In halves, since a small C library prints no 64-bit number.
        if (slots[site].reached != 0) {
            std::printf(" %u:%x.%x", site, static_cast<unsigned>(hash >> 32), static_cast<unsigned>(hash));
        }
    }
    std::puts("");
}
