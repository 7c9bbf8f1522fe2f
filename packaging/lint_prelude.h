// For clang-tidy only. Clang instantiates std::vector's constexpr members at once, and LibTorch 1.13 uses a vector of
// a type that is not complete yet. Without constexpr they are instantiated late, as GCC does.
#include <algorithm>
#include <memory>
#pragma push_macro("_GLIBCXX20_CONSTEXPR")
#undef _GLIBCXX20_CONSTEXPR
#define _GLIBCXX20_CONSTEXPR inline
#define __fill_a1 __fill_bits  // Declared constexpr before, and defined in <vector>.
#include <vector>
#undef __fill_a1
#pragma pop_macro("_GLIBCXX20_CONSTEXPR")
