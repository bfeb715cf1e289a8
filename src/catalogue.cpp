#include "catalogue.hpp"

#include <array>

#include <pqc/runtime.hpp>
#ifdef PQC_BUILT_HYBRIDS
#include <pqc/sodium.hpp>
#else
#define PQC_BUILT_HYBRIDS
#endif

namespace pqc::built {
namespace {

template <class... Hybrids, class... Others>
auto joined(Catalogue<Hybrids...> /*first*/, Catalogue<Others...> /*second*/) {
    return Catalogue<Hybrids..., Others...>::list();
}

}  // namespace

std::span<const AnyAlgorithm* const> algorithms() {
    static const auto all = joined(Catalogue<PQC_BUILT_HYBRIDS>(), CompiledCatalogue());
    return all;
}

const AnyAlgorithm* find(std::string_view name) {
    for (const AnyAlgorithm* algorithm : algorithms()) {
        if (algorithm->name() == name) return algorithm;
    }
    return nullptr;
}

}  // namespace pqc::built
