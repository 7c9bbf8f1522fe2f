#pragma once
// Reads a PDF back with Poppler, which shares no code with Qt.

#include <QProcess>
#include <filesystem>
#include <stdexcept>

namespace softsensor {

inline std::string outputOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        throw std::runtime_error(program.toStdString() + " failed. Is poppler-utils installed?");
    }
    return process.readAllStandardOutput().toStdString();
}

/// A form feed ends each page.
inline std::string pdfText(const std::filesystem::path& pdf) {
    return outputOf("pdftotext", {"-layout", pdf.c_str(), "-"});
}

inline std::ptrdiff_t pdfImageCount(const std::filesystem::path& pdf) {
    constexpr int kHeaderLines = 2;
    return std::ranges::count(outputOf("pdfimages", {"-list", pdf.c_str()}), '\n') - kHeaderLines;
}

}  // namespace softsensor
