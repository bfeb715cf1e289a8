#include "every_header.hpp"
#include "two_sources.hpp"

pqc::Result<Kem::Encapsulation> encapsulate_elsewhere(const Kem::PublicKey& key) { return Kem::encaps(key); }
