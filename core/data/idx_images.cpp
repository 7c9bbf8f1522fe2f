#include "data/idx_images.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <zlib.h>

#include "base/sha256.h"
#include "base/text.h"

namespace softsensor {
namespace fs = std::filesystem;
namespace {

constexpr double kWhite = 255;
constexpr std::size_t kImagesPerValidationImage = 11;  // A prime, since files often take turns between sources.

/// Fewer than `count` at the end of the file. It grows as bytes arrive, so that a false header costs no memory.
std::string readBytes(gzFile stream, std::size_t count) {
    constexpr std::size_t kChunk = 1 << 20;
    std::string bytes;
    for (int got = 1; got > 0 && bytes.size() < count;) {
        const std::size_t before = bytes.size();
        bytes.resize(std::min(count, before + kChunk));
        got = gzread(stream, &bytes[before], static_cast<unsigned>(bytes.size() - before));
        bytes.resize(before + std::max(got, 0));
    }
    return bytes;
}

/// Such as train-images-idx3-ubyte.gz, or train-images.idx3-ubyte as some archivers unpack it.
Result<fs::path> findFile(const fs::path& folder, std::string_view part, std::string_view kind) {
    const std::string wanted = fmt::format("{}-{}", part, kind);
    std::vector<fs::path> found;
    std::error_code problem;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, problem)) {
        const std::string name = matchingKey(entry.path().filename().string());
        if (name.find(wanted) != std::string::npos && name.find("idx") != std::string::npos && !name.starts_with('.') &&
            entry.is_regular_file(problem)) {
            found.push_back(entry.path());
        }
    }
    if (found.empty()) {
        return failAt({folder}, fmt::format("this folder has no IDX file named {}", wanted),
                      "A folder of images holds train-images, train-labels, t10k-images and t10k-labels, as MNIST's "
                      "does. For a table, name the file itself.");
    }
    std::ranges::sort(found);
    if (found.size() > 1 && (found.size() > 2 || found[1] != fs::path(found[0]).concat(".gz"))) {
        return failAt({folder}, fmt::format("several files here are named {}", wanted),
                      "Keep one set of images in a folder.");
    }
    return found.front();
}

struct IdxArray {
    std::vector<std::size_t> sizes;
    std::string bytes;
};

/// Of unsigned bytes. It may be compressed with gzip.
Result<IdxArray> readIdxFile(const fs::path& file) {
    const std::unique_ptr<gzFile_s, int (*)(gzFile)> stream(gzopen(file.c_str(), "rb"), gzclose);
    if (!stream) {
        return failAt({file}, "the file cannot be read", "Check the path and its permissions.");
    }
    const std::string magic = readBytes(stream.get(), 4);
    if (magic.size() < 4 || !magic.starts_with(std::string_view("\0\0\x08", 3)) || magic[3] < 1 || magic[3] > 4) {
        return failAt({file}, "this is not an IDX file of bytes", "Download it again.");
    }
    IdxArray array;
    std::size_t count = 1;
    for (int axis = 0; axis < magic[3]; ++axis) {
        std::size_t size = 0;
        for (const unsigned char byte : readBytes(stream.get(), 4)) {
            size = size << 8 | byte;
        }
        array.sizes.push_back(size);
        if (count *= size; count == 0 || count > kMaxPixelsInAll) {
            return failAt({file}, count == 0 ? "the file is empty or cut short" : "the file is too large",
                          fmt::format("Use one of 1 to {} values.", kMaxPixelsInAll));
        }
    }
    array.bytes = readBytes(stream.get(), count + 1);
    int status = Z_OK;
    gzerror(stream.get(), &status);
    if (array.bytes.size() != count || status != Z_OK) {
        return failAt({file},
                      fmt::format("the file is damaged, or does not hold the {} values that it declares", count),
                      "Download it again.");
    }
    return array;
}

struct LabelledImages {
    IdxArray images;
    IdxArray labels;
};

Result<LabelledImages> readPart(const fs::path& folder, std::string_view part, ImageFolder& result) {
    const fs::path imageFile = TRY(findFile(folder, part, "images"));
    const fs::path labelFile = TRY(findFile(folder, part, "labels"));
    LabelledImages read;
    read.images = TRY(readIdxFile(imageFile));
    read.labels = TRY(readIdxFile(labelFile));
    const std::vector<std::size_t>& sizes = read.images.sizes;
    if (sizes.size() != 3 || sizes[1] * sizes[2] > kMaxPixelsPerImage) {
        return failAt({imageFile}, fmt::format("its sizes are {}", fmt::join(sizes, " x ")),
                      fmt::format("Use grey images of up to {} pixels.", kMaxPixelsPerImage));
    }
    if (read.labels.sizes != std::vector{sizes.front()}) {
        return failAt({labelFile},
                      fmt::format("it has {} labels for {} images", fmt::join(read.labels.sizes, " x "), sizes.front()),
                      "Use the labels that belong to the images.");
    }
    result.hashes.emplace_back(imageFile, sha256(read.images.bytes));
    result.hashes.emplace_back(labelFile, sha256(read.labels.bytes));
    return read;
}

void addClasses(Dataset& dataset, std::string_view labels) {
    const auto classOf = [](char label) { return static_cast<unsigned char>(label); };
    const int classes = classOf(std::ranges::max(labels, {}, classOf)) + 1;
    dataset.targets = Matrix<double>(labels.size(), classes);
    for (std::size_t row = 0; row < labels.size(); ++row) {
        dataset.targets(row, classOf(labels[row])) = 1;
    }
    for (int label = 0; label < classes; ++label) {
        dataset.targetNames.push_back(fmt::format("Class {}", label));
    }
}

}  // namespace

Result<ImageFolder> readImageFolder(const fs::path& folder) {
    ImageFolder result;
    LabelledImages training = TRY(readPart(folder, "train", result));
    const LabelledImages test = TRY(readPart(folder, "t10k", result));
    const std::vector<std::size_t>& sizes = training.images.sizes;
    if (sizes[1] != test.images.sizes[1] || sizes[2] != test.images.sizes[2]) {
        return failAt({folder}, "the test images have another size than the training images", "Use one set's files.");
    }
    Dataset& dataset = result.dataset;
    dataset.image = ImageShape{1, static_cast<int>(sizes[1]), static_cast<int>(sizes[2])};
    for (std::size_t pixel = 0; pixel < dataset.image->size(); ++pixel) {
        dataset.inputNames.push_back(fmt::format("Pixel {}", pixel));
    }
    dataset.inputs.readings = unpackPixels(training.images.bytes.append(test.images.bytes), dataset.image->size());
    addClasses(dataset, training.labels.bytes + test.labels.bytes);
    dataset.split.roles.assign(dataset.rowCount(), kTestRow);
    for (std::size_t row = 0; row < sizes.front(); ++row) {
        dataset.split.roles[row] = row % kImagesPerValidationImage == 0 ? RowRole{0} : kTrainingRow;
    }
    TRY(validate(dataset.split));
    return result;
}

std::string packPixels(const Matrix<double>& pixels) {
    std::string bytes(pixels.cells().size(), '\0');
    std::ranges::transform(pixels.cells(), bytes.begin(), [](double pixel) {
        return static_cast<char>(static_cast<int>((2 * kWhite * pixel + 1) / 2));
    });
    return bytes;
}

Matrix<double> unpackPixels(std::string_view bytes, std::size_t pixelsPerImage) {
    Matrix<double> pixels(bytes.size() / pixelsPerImage, pixelsPerImage);
    std::ranges::transform(bytes.substr(0, pixels.cells().size()), pixels.cells().begin(),
                           [](char byte) { return static_cast<unsigned char>(byte) / kWhite; });
    return pixels;
}

}  // namespace softsensor
