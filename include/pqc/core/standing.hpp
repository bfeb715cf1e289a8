// How far an algorithm can be trusted.
#pragma once

#include <cstdint>
#include <string_view>

namespace pqc {

enum class Standing : std::uint8_t { Selected, Candidate, Superseded, Dropped, Attacked, Custom };

constexpr std::string_view describe(Standing standing) {
    switch (standing) {
        case Standing::Selected:
            return "selected by NIST";
        case Standing::Candidate:
            return "NIST candidate";
        case Standing::Superseded:
            return "superseded";
        case Standing::Dropped:
            return "dropped by NIST";
        case Standing::Attacked:
            return "attacked";
        case Standing::Custom:
            break;
    }
    return "custom parameters";
}

}  // namespace pqc
