#pragma once
// Questions to the user. Each returns at once, and calls back only if the user agrees.

#include <QString>
#include <filesystem>
#include <functional>
#include <vector>

class QWidget;

namespace softsensor {

class Session;

using OnPath = std::function<void(const std::filesystem::path&)>;

inline constexpr const char* kDataFiles = "Sensor data (*.csv *.tsv *.txt *.dat *.log);;All files (*)";
inline constexpr const char* kOnnxFiles = "ONNX and QONNX models (*.onnx);;All files (*)";
inline constexpr const char* kProjectFiles = "Projects (*.ssproj)";
inline constexpr const char* kStudyFiles = "Studies (*.yaml *.yml)";

void askForFile(QWidget* parent, const QString& title, const QString& filter, const OnPath& use);
void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const std::vector<std::filesystem::path>&)>& use);
void askForFolder(QWidget* parent, const QString& title, const OnPath& use);
/// The file gets the ending of `suggestion`. It asks before it replaces one.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const OnPath& use);

/// Adds "Save as ENDING" to the view's right-click menu. `what` is "chart" or "table".
void addSaveAction(QWidget* view, Session& session, const QString& what, const QString& ending,
                   const std::function<std::string()>& bytes);

void showSentences(QWidget* parent, const QString& title, const std::vector<std::string>& sentences);

void confirm(QWidget* parent, const QString& question, const QString& verb, const std::function<void()>& act);

}  // namespace softsensor
