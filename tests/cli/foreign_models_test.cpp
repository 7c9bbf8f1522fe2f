// Imported models, images and signed digits, through the command line.

#include <fmt/core.h>

#include "cli/shell.h"
#include "support/idx_files.h"
#include "support/shared_data.h"

namespace softsensor {
namespace {

using testing::HasSubstr;

std::string exported(const std::string& name) {
    return fmt::format("'{}/{}'", EXPORTED_MODELS, name);
}

TEST_F(Shell, AModelInEngineeringUnitsIsImportedQuantisedAndVerified) {
    succeed(
        fmt::format("paste -d ' ' {} {} > data.txt", exported("normalised.inputs"), exported("normalised.outputs")));
    succeed("softsensor new a.ssproj --data data.txt --target 4 --target 5");
    expectFailure("softsensor import a.ssproj " + exported("line.onnx"), 1,
                  "24 inputs and 1 outputs, but 'data' has 3 and 2");
    expectFailure("softsensor import a.ssproj " + exported("normalised.pt"), 1, "holds code");
    const nlohmann::json imported = json("softsensor import a.ssproj " + exported("normalised.onnx"))["models"][0];
    EXPECT_LT(imported["test_mse"], 1e-10);
    const double spread = imported["targets"][0]["mean_test_mse"];
    EXPECT_LT(json("softsensor quantise a.ssproj --bits 12")["models"][0]["val_mse"], spread / 100);
    const nlohmann::json models = json("softsensor approximate a.ssproj --digits 1,3 --scale static,dynamic")["models"];
    ASSERT_EQ(models.size(), 4);
    EXPECT_EQ(models[3]["source"], 1);
    EXPECT_LT(models[3]["folds"][0]["digits"]["relative_error"], 0.023);
    EXPECT_EQ(json("softsensor verify a.ssproj --model 2 --device xc7s15")["mismatches"], 0);
    expectFailure("softsensor approximate a.ssproj --digits 2 --width 24", 2, "16 or 32");
}

TEST_F(Shell, OneGlitchDoesNotSpoilTheCodesOfAnImportedModel) {
    succeed(fmt::format("paste -d ' ' {} {} | awk 'NR == 1 {{ $1 = 1e9 }} 1' > data.txt", exported("normalised.inputs"),
                        exported("normalised.outputs")));
    succeed("softsensor new a.ssproj --data data.txt --target 4 --target 5");
    const nlohmann::json imported = json("softsensor import a.ssproj " + exported("normalised.onnx"))["models"][0];
    const double spread = imported["targets"][0]["mean_test_mse"];
    EXPECT_LT(json("softsensor quantise a.ssproj --bits 12")["models"][0]["test_mse"], spread / 100);
}

TEST_F(Shell, ApproximatingKeepsTheWidthsOfTheActivations) {
    succeed(
        fmt::format("paste -d ' ' {} {} > data.txt", exported("normalised.inputs"), exported("normalised.outputs")));
    succeed("softsensor new a.ssproj --data data.txt --target 4 --target 5");
    succeed("softsensor train a.ssproj --hidden 6,6 --bits 3 --activation-bits 8,7 --epochs 5");
    EXPECT_EQ(json("softsensor approximate a.ssproj --digits 2")["models"][0]["folds"][0]["activation_bits"],
              nlohmann::json({8, 7}));
}

TEST_F(Shell, AModelWithoutDataGetsSyntheticDataAndStillPredicts) {
    expectFailure("softsensor import a.ssproj " + exported("tanh.onnx"), 1, "Tanh");
    EXPECT_FALSE(std::filesystem::exists(scratch / "a.ssproj"));
    EXPECT_THAT(succeed("softsensor import a.ssproj " + exported("line.onnx")), HasSubstr("line (synthetic)"));
    succeed("softsensor predict a.ssproj --model 1 --out out.csv --data " + exported("line.inputs"));
    EXPECT_NEAR(std::stod(succeed("tail -n 1 out.csv")), std::stod(succeed("tail -n 1 " + exported("line.outputs"))),
                1e-5);
    EXPECT_THAT(succeed("softsensor import a.ssproj " + exported("normalised.onnx")),
                HasSubstr("normalised (synthetic)"));
}

TEST_F(Shell, AConvolutionLearnsImagesAndBecomesACircuit) {
    must(writeFiles(scratch / "stripes", stripeImages(600, 90)));
    succeed("gzip stripes/train-images* && softsensor new a.ssproj --data stripes/");
    expectFailure("softsensor train a.ssproj --lenet", 2, "8 by 8 do not suit 2 convolutions");
    expectFailure("softsensor train a.ssproj --start scratch", 2, "always starts from FP32");
    const nlohmann::json trained = json("softsensor train a.ssproj --convolutions 6 --bits 8 --epochs 40")["models"][0];
    EXPECT_GT(trained["test_accuracy"], 90);
    EXPECT_LT(trained["linear_test_accuracy"], 60);
    EXPECT_GT(json("softsensor train a.ssproj --hidden 40 --bits 32 --epochs 60")["models"][0]["test_accuracy"], 90);
    EXPECT_GT(json("softsensor approximate a.ssproj --digits 1 --fine-tune --epochs 10")["models"][0]["test_accuracy"],
              90);
    EXPECT_EQ(json("softsensor verify a.ssproj --model 3 --device ice40up5k --lanes 2")["mismatches"], 0);
    succeed(
        "softsensor quantise a.ssproj --model 2 && softsensor generate a.ssproj --model 4 --device xc7s15 --out mlp");
    EXPECT_THAT(scratch.read("mlp/README.md"), HasSubstr("One code of the image"));
    succeed("softsensor predict a.ssproj --data stripes --out out.csv && softsensor report a.ssproj --out report.csv");
    EXPECT_EQ(succeed("wc -l < out.csv"), "91\n");
    EXPECT_THAT(scratch.read("report.csv"), HasSubstr("test_accuracy"));
}

TEST_F(Shell, TorchScriptRunsOnlyWhenItIsNamedAsThat) {
    must(writeFiles(scratch / "stripes", stripeImages(30, 30)));
    const std::string command = "softsensor approximate-file --digits 1 --out cut.pt " + exported("residual.pt");
    expectFailure(command, 1, "--torchscript");
    const nlohmann::json result = json(command + " --torchscript --data stripes");
    EXPECT_EQ(result["layers"][1]["name"], "1.inner.weight");
    EXPECT_EQ(result["after"]["top5"], 100);
    EXPECT_EQ(
        succeed(
            "/usr/bin/python3 -c \"import torch; m = torch.jit.load('cut.pt'); "
            "print({abs(x) for p in m.parameters() if p.dim() > 1 for x in p.frexp()[0].flatten().tolist()} - {0})\""),
        "{0.5}\n");
    scratch.write("mine.onnx", "mine");
    expectFailure("softsensor approximate-file --digits 1 --out mine.onnx " + exported("residual.onnx"), 1,
                  "mine.onnx");
    EXPECT_EQ(scratch.read("mine.onnx"), "mine");
}

TEST_F(Shell, LeNet5ScoresWhatItsAuthorReports) {
    SKIP_WITHOUT_SHARED_DATA();
    succeed("softsensor new a.ssproj --data \"$SOFTSENSOR_SHARED/datasets/mnist\"");
    const nlohmann::json imported = json("softsensor import a.ssproj \"$SOFTSENSOR_SHARED/onnx/lenet5_mnist.onnx\"");
    EXPECT_DOUBLE_EQ(imported["models"][0]["test_accuracy"], 99.05);
    EXPECT_GT(json("softsensor quantise a.ssproj")["models"][0]["test_accuracy"], 98.9);
}

TEST_F(Shell, AQonnxModelKeepsItsCodes) {
    SKIP_WITHOUT_SHARED_DATA();
    const nlohmann::json models =
        json("softsensor import a.ssproj \"$SOFTSENSOR_SHARED/onnx/qkeras_jettagging.onnx\"")["models"];
    EXPECT_EQ(models[0]["folds"][0]["weight_bits"], nlohmann::json({6, 6, 6, 6}));
    EXPECT_GT(models[0]["test_r2"], 0.995);
    EXPECT_EQ(models[1]["test_mse"], 0);
}

}  // namespace
}  // namespace softsensor
