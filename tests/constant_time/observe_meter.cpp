// Makes each operation a region of the meter, which hashes its code and data addresses.
#include "../../tools/armmeter/guest/armmeter.h"
#include "observer.hpp"

void pqc::test::observe(const char* label, Operation operation) { armmeter_run(label, operation); }
