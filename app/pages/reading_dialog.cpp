#include "pages/reading_dialog.h"

#include <QPlainTextEdit>
#include <QRegularExpressionValidator>
#include <QSplitter>

#include "report/data_figures.h"
#include "session/large_value.h"

namespace softsensor {

ReadingDialog::ReadingDialog(QWidget* parent, Session& session, std::vector<std::filesystem::path> files)
    : QDialog(parent->window()), session_(session), files_(std::move(files)) {
    connect(this, &QDialog::finished, this, &ReadingDialog::deleteWhenIdle);
}

QFrame* ReadingDialog::previewCard() {
    QFrame* rawSide = panel(column({label("The file", "heading"), raw_}));
    QFrame* tableSide = panel(column({label("As it is understood", "heading"), table_}));
    return card(column({formatRow(), {splitter("import", Qt::Horizontal, {rawSide, 2}, {tableSide, 3}), 1}}, 10));
}

QLayout* ReadingDialog::formatRow() {
    skipLines_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,7}"), this));
    return row(
        {{captioned("Encoding", encoding_, "Try another if accented letters look wrong."), 1},
         {captioned("Delimiter", delimiter_, "What stands between two cells."), 1},
         {captioned("Decimal mark", decimal_, "Settles whether 1,234 is a little over one, or over a thousand."), 1},
         {captioned("Lines to skip", skipLines_, "Title lines above the header."), 1},
         {captioned("Header", header_, "Whether a line names the columns."), 1},
         {captioned("Missing-value codes", missing_,
                    "What your logger writes for no reading, beside empty cells and NaN. "
                    "Separate several codes with semicolons."),
          1}});
}

ReadOptions ReadingDialog::readOptions() const {
    ReadOptions options{.encoding = encoding_->currentText().toStdString(),
                        .delimiter = optionalChoice<Delimiter>(*delimiter_),
                        .decimal = optionalChoice<DecimalMark>(*decimal_),
                        .hasHeader = optionalChoice<bool>(*header_)};
    if (!skipLines_->text().isEmpty()) {
        options.skipLines = skipLines_->text().toUInt();
    }
    for (const QString& code : missing_->text().split(';', Qt::SkipEmptyParts)) {
        options.missingValues.push_back(code.trimmed().toStdString());
    }
    return options;
}

void ReadingDialog::reread() {
    checker_.drop();
    follow(nullptr);
    reader_.run([files = files_, options = readOptions()] { return shareLarge(previewFiles(files, options)); },
                [this](const Preview& preview) {
                    const bool isRead = !preview->tables.empty();
                    raw_->setPlainText(qt(preview->rawText));
                    table_->setTable(isRead ? tablePreview(preview->tables.front()) : TextTable());
                    showGuesses(isRead ? preview->tables.front().readAs : ReadOptions());
                    follow(preview);
                });
}

void ReadingDialog::showGuesses(const ReadOptions& readAs) {
    const auto showGuess = [](QComboBox& box, const auto& value) {
        const bool isGuess = value && box.currentIndex() == 0;
        box.setItemText(0, isGuess ? "auto: " + box.itemText(static_cast<int>(*value) + 1) : "auto");
    };
    showGuess(*delimiter_, readAs.delimiter);
    showGuess(*decimal_, readAs.decimal);
    showGuess(*header_, readAs.hasHeader);
    skipLines_->setPlaceholderText(readAs.skipLines ? QString("auto: %1").arg(*readAs.skipLines) : "auto");
}

/// Its destructor would wait for a large file to be read to the end.
void ReadingDialog::deleteWhenIdle() {
    reader_.drop();
    checker_.drop();
    if (reader_.isBusy() || checker_.isBusy()) {
        QTimer::singleShot(100, this, &ReadingDialog::deleteWhenIdle);
    } else {
        deleteLater();
    }
}

}  // namespace softsensor
