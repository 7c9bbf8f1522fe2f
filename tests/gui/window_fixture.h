#pragma once

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QTabWidget>
#include <QTest>

#include <gmock/gmock.h>

#include "base/files.h"
#include "gui/main_window.h"
#include "session/text.h"
#include "support/results.h"

namespace softsensor {

/// Works the real window as a user would. A step that cannot be taken throws, which fails the test.
class WindowTest : public testing::Test {
protected:
    void SetUp() override {
        QSettings().clear();
        launch();
    }

    /// Quits, if it is running, and starts afresh.
    void launch(const std::vector<CatalogueEntry>& catalogue = {}) {
        window_.reset();
        session_ = std::make_unique<Session>();
        window_ = std::make_unique<MainWindow>(*session_, catalogue);
        window_->show();
    }

    /// The limit only keeps a broken test from hanging.
    void waitUntil(const std::string& what, const std::function<bool()>& isReached) {
        if (!QTest::qWaitFor(isReached, 240'000)) {
            throw std::runtime_error("never saw " + what + ". The window says: " + notice());
        }
    }

    void finishJobs() {
        waitUntil("the jobs end", [this] {
            // An import that was asked for during its check is not a job yet.
            const auto dialogs = window_->findChildren<QDialog*>("importDialog");
            return !session_->jobs().isBusy() && std::ranges::none_of(dialogs, &QWidget::isVisible);
        });
    }

    /// Waits until it is visible. Without a name, any of its type will do.
    template <typename Widget>
    Widget& find(const QString& name = {}) {
        Widget* found = nullptr;
        waitUntil("the widget " + name.toStdString(), [&] {
            for (Widget* each : window_->findChildren<Widget*>(name)) {
                found = each->isVisible() ? each : found;
            }
            return found != nullptr;
        });
        return *found;
    }

    void click(const QString& name) {
        auto& button = find<QAbstractButton>(name);
        waitUntil(name.toStdString() + " enabled", [&] { return button.isEnabled(); });
        QTest::mouseClick(&button, Qt::LeftButton, {}, QPoint(8, button.height() / 2));
        ++clicks_;
    }

    void clickCell(const QString& name, int row, int column = 0) {
        auto& view = find<QAbstractItemView>(name);
        waitUntil("rows in " + name.toStdString(), [&] { return view.model()->rowCount() > row; });
        const QRect cell = view.visualRect(view.model()->index(row, column));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, QPoint(cell.left() + 14, cell.center().y()));
    }

    void type(const QString& name, const QString& text) {
        auto& editor = find<QLineEdit>(name);
        editor.selectAll();
        QTest::keyClicks(&editor, text);
    }

    void choose(const QString& name, const QString& item) {
        auto& box = find<QComboBox>(name);
        ASSERT_GE(box.findText(item), 0) << item.toStdString();
        box.setCurrentText(item);
        emit box.activated(box.currentIndex());
    }

    /// An entry of a menu that belongs to `owner`.
    void trigger(const QString& name, QObject* owner = nullptr) {
        auto* action = (owner != nullptr ? owner : window_.get())->findChild<QAction*>(name);
        ASSERT_NE(action, nullptr) << name.toStdString();
        action->trigger();
    }

    /// Answers the open file dialog.
    void pick(const std::filesystem::path& path) {
        auto& dialog = find<QFileDialog>();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(qt(path));
        static_cast<QDialog&>(dialog).accept();
        ++clicks_;
    }

    std::string textOf(const QString& name) { return find<QLabel>(name).text().toStdString(); }

    /// Empty while none is shown.
    std::string notice() const {
        const auto* text = window_->findChild<QLabel*>("noticeText");
        return text->isVisible() ? text->text().toStdString() : "";
    }

    std::filesystem::path scratch(const std::string& name) const { return folder_.path() / name; }

    std::filesystem::path written(const std::string& name, const std::string& text) const {
        must(writeFile(scratch(name), text));
        return scratch(name);
    }

    void openExample() {
        click("openExample");
        finishJobs();
    }

    /// Seconds of work, for tests that need some model, however poor.
    void trainQuickly(const QString& neurons) {
        click("goToTrain");
        click("advanced");
        choose("history", "none");
        for (const auto& [name, text] :
             {std::pair<QString, QString>("neurons", neurons), {"folds", "2"}, {"restarts", "1"}, {"epochs", "8"}}) {
            type(name, text);
        }
        click("train");
        finishJobs();
    }

    const ProjectContents& contents() const { return *session_->contents(); }

    TemporaryFolder folder_ = must(TemporaryFolder::make());
    std::unique_ptr<Session> session_;
    std::unique_ptr<MainWindow> window_;
    int clicks_ = 0;
};

}  // namespace softsensor
