#include "session/project_places.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

#include "session/text.h"

namespace softsensor {
namespace {

constexpr qsizetype kRecentCount = 20;
constexpr qsizetype kLongestStem = 50;

std::filesystem::path ownFolder(const char* name) {
    return std::filesystem::path(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString()) /
           "softsensor" / name;
}

}  // namespace

std::filesystem::path unnamedProjectPath(const std::string& dataName) {
    const QDir folder(qt(ownFolder("projects")));
    folder.mkpath(".");
    const QString stem = qt(dataName).left(kLongestStem).replace(QRegularExpression("[^\\p{L}\\p{N}_ -]"), "_");
    QString name = stem + ".ssproj";
    for (int number = 2; folder.exists(name); ++number) {
        name = stem + QString(" (%1).ssproj").arg(number);
    }
    return folder.filePath(name).toStdString();
}

bool isUnnamedProject(const std::filesystem::path& project) {
    return project.parent_path() == ownFolder("projects");
}

std::filesystem::path downloadFolder() {
    return ownFolder("downloads");
}

QStringList recentProjects() {
    QStringList paths = QSettings().value("recentProjects").toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void rememberProject(const std::filesystem::path& project) {
    QStringList paths = recentProjects();
    paths.prepend(QFileInfo(qt(project)).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recentProjects", paths.mid(0, kRecentCount));
}

}  // namespace softsensor
