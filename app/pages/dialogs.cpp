#include "pages/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>

#include "pages/widgets.h"
#include "session/actions.h"

namespace softsensor {
namespace {

constexpr const char* kLastFolder = "lastFolder";

using Paths = std::vector<std::filesystem::path>;

QFileDialog* fileDialog(QWidget* parent, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                        const std::function<void(const Paths&)>& use) {
    auto* dialog = new QFileDialog(parent->window(), title, QSettings().value(kLastFolder).toString(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, use] {
        Paths paths;
        for (const QString& file : dialog->selectedFiles()) {
            paths.emplace_back(file.toStdString());
        }
        QSettings().setValue(kLastFolder, dialog->directory().absolutePath());
        use(paths);
    });
    return dialog;
}

std::function<void(const Paths&)> withFirst(const OnPath& use) {
    return [use](const Paths& paths) { use(paths.front()); };
}

}  // namespace

void askForFile(QWidget* parent, const QString& title, const QString& filter, const OnPath& use) {
    fileDialog(parent, title, filter, QFileDialog::ExistingFile, withFirst(use))->open();
}

void askForFiles(QWidget* parent, const QString& title, const QString& filter,
                 const std::function<void(const Paths&)>& use) {
    fileDialog(parent, title, filter, QFileDialog::ExistingFiles, use)->open();
}

void askForFolder(QWidget* parent, const QString& title, const OnPath& use) {
    QFileDialog* dialog = fileDialog(parent, title, {}, QFileDialog::Directory, withFirst(use));
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion, const OnPath& use) {
    const QString ending = QFileInfo(suggestion).suffix();
    QFileDialog* dialog = fileDialog(parent, title, QString("%1 files (*.%2)").arg(ending.toUpper(), ending),
                                     QFileDialog::AnyFile, withFirst(use));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(ending);
    dialog->selectFile(suggestion);
    dialog->open();
}

void addSaveAction(QWidget* view, Session& session, const QString& what, const QString& ending,
                   const std::function<std::string()>& bytes) {
    view->setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* action = view->addAction("Save as " + ending.toUpper() + "…", view, [=, &session] {
        askWhereToSave(view, "Save the " + what, what + '.' + ending,
                       [=, &session](const auto& file) { actions::saveFile(session, "the " + what, file, bytes()); });
    });
    action->setObjectName(ending);
}

void showSentences(QWidget* parent, const QString& title, const std::vector<std::string>& sentences) {
    auto* dialog = new QDialog(parent->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->resize(680, 400);
    auto* list = new SentenceList("sentences");
    dialog->setLayout(
        column({{card(column({label(title, "heading"), scrolling(panel(column({list, Part::gap()})))})), 1},
                row({Part::gap(), button("closeSentences", "Close", {}, [dialog] { dialog->accept(); })})},
               kCardSpacing));
    list->setSentences(sentences);
    dialog->open();
}

void confirm(QWidget* parent, const QString& question, const QString& verb, const std::function<void()>& act) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "SoftSensor Studio", {}, QMessageBox::NoButton, parent->window());
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    box->setDefaultButton(box->addButton("Go back", QMessageBox::RejectRole));
    QPushButton* agree = box->addButton(verb, QMessageBox::AcceptRole);
    agree->setObjectName("confirm");
    QObject::connect(agree, &QPushButton::clicked, parent, act, Qt::QueuedConnection);
    box->open();
}

}  // namespace softsensor
