// The shape of the tables that make up the registry.
#pragma once

#include <array>
#include <cstddef>

#include "support/built_policies.hpp"
#include "support/registry.hpp"

namespace pqc::test {

template <class... Policies>
struct PolicyPack {
    static constexpr std::size_t size = sizeof...(Policies);
};

#if PQC_ARCH_CORTEX_M4
using RegistryPolicies = PolicyPack<arch::CortexM4, arch::CortexM4Sram, arch::Auto>;  // Portable would fill the flash
#else
using RegistryPolicies = BuiltPolicies<PolicyPack, arch::Auto>;
#endif

/// One algorithm under each policy.
using Row = std::array<Algorithm, RegistryPolicies::size>;

template <std::size_t Algorithms>
using Table = std::array<Row, Algorithms>;

template <std::size_t... Algorithms>
auto list_entries(const Table<Algorithms>&... tables) {
    std::array<const Algorithm*, (0 + ... + Algorithms) * RegistryPolicies::size> entries{};
    std::size_t next = 0;
    [[maybe_unused]] const auto append = [&](std::span<const Row> table) {
        for (const Row& row : table) {
            for (const Algorithm& entry : row) entries[next++] = &entry;
        }
    };
    (append(tables), ...);
    return entries;
}

}  // namespace pqc::test
