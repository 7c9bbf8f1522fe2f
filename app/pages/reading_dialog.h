#pragma once

#include <QDialog>

#include "pages/table_view.h"
#include "pages/widgets.h"
#include "workflow/data_import.h"

namespace softsensor {

/// Shows a data file's text beside the table that it is read as, and lets the user change every guess.
/// It deletes itself when it is done.
class ReadingDialog : public QDialog {
protected:
    using Preview = std::shared_ptr<const FilePreview>;

    ReadingDialog(QWidget* parent, Session& session, std::vector<std::filesystem::path> files);

    QFrame* previewCard();
    /// Reads the files in the background, and then calls `follow`.
    void reread();
    virtual ReadOptions readOptions() const;
    /// `preview` is null while the files are being read.
    virtual void follow(const Preview& preview) = 0;

    Session& session_;
    const std::vector<std::filesystem::path> files_;
    LatestTask checker_;  // For what a dialog works out from a preview.

private:
    QLayout* formatRow();
    void showGuesses(const ReadOptions& readAs);
    void deleteWhenIdle();

    QComboBox* encoding_ = choice("encoding",
                                  {"utf-8", "windows-1252", "windows-1250", "windows-1251", "iso-8859-1", "iso-8859-15",
                                   "utf-16", "shift_jis", "gb18030", "euc-kr"},
                                  [this](int) { reread(); });
    QComboBox* delimiter_ = choice("delimiter", choicesOf<Delimiter>({"auto"}), [this](int) { reread(); });
    QComboBox* decimal_ = choice("decimal", choicesOf<DecimalMark>({"auto"}), [this](int) { reread(); });
    QComboBox* header_ = choice("header", {"auto", "no", "yes"}, [this](int) { reread(); });
    QLineEdit* skipLines_ = field("skipLines", "auto", [this] { reread(); });
    QLineEdit* missing_ = field("missingValues", "such as -200; ERR", [this] { reread(); });
    QPlainTextEdit* raw_ = codeView("rawText");
    TableView* table_ = new TableView(session_, "parsedTable");
    LatestTask reader_;
};

}  // namespace softsensor
