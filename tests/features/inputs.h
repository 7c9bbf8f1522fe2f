#pragma once

#include <filesystem>
#include <functional>

namespace softsensor {

/// Files of a synthetic plant with nine inputs. Each is made when it is first asked for, and kept.
class Inputs {
public:
    explicit Inputs(std::filesystem::path folder) : folder_(std::move(folder)) {}

    std::filesystem::path table(int rows);
    /// A project of that table, without a model.
    std::filesystem::path data(int rows);
    /// The same with a briefly trained FP32 model (1) and an 8-bit one (2), of about so many weights.
    std::filesystem::path model(int rows, int weights = 120);
    /// The FP32 model of the smallest such project.
    std::filesystem::path onnx();
    /// Copies of two trained models under other settings, with scattered errors.
    std::filesystem::path sweep(int runs);

private:
    std::filesystem::path made(const std::string& name,
                               const std::function<void(const std::filesystem::path&)>& make) const;

    std::filesystem::path folder_;
};

}  // namespace softsensor
