#pragma once

namespace bestiary::test {

// How many times operator new has run. It stays 0 under a sanitizer, which brings its own.
long allocations();

}  // namespace bestiary::test
