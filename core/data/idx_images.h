#pragma once
// Labelled images in the IDX files of MNIST and its kin.

#include <filesystem>

#include "data/dataset.h"

namespace softsensor {

inline constexpr std::size_t kMaxPixelsPerImage = 1 << 14;
inline constexpr std::size_t kMaxPixelsInAll = 500'000'000;

struct ImageFolder {
    Dataset dataset;
    std::vector<std::pair<std::filesystem::path, std::string>> hashes;  // Of each file's values.
};

/// The train-* files train, except every eleventh image, which validates. The t10k-* files are the test.
/// Pixels are divided by 255, and each label is a class.
Result<ImageFolder> readImageFolder(const std::filesystem::path& folder);

/// The pixels of a data set of images, as the bytes that they came from.
std::string packPixels(const Matrix<double>& pixels);
Matrix<double> unpackPixels(std::string_view bytes, std::size_t pixelsPerImage);

}  // namespace softsensor
