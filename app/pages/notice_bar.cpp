#include "pages/notice_bar.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

#include "pages/dialogs.h"
#include "pages/widgets.h"
#include "report/wording.h"
#include "session/session.h"

namespace softsensor {
namespace {

class NoticeBar : public QFrame {
public:
    explicit NoticeBar(Session& session) {
        setObjectName("notice");
        text_->setObjectName("noticeText");
        text_->setMaximumHeight(120);
        setLayout(row({{text_, 1},
                       more_,
                       reveal_,
                       button(
                           "dismissNotice", "Dismiss", {}, [this] { hide(); }, "link")}));
        layout()->setContentsMargins(14, 5, 8, 5);
        hide();
        connect(&session.jobs(), &JobQueue::submitted, this, &QWidget::hide);
        connect(&session, &Session::noticed, this, &NoticeBar::showNotice);
    }

private:
    void showNotice(const Notice& notice) {
        constexpr qsizetype kMostLetters = 420;
        QString text = notice.text;
        notes_ = notice.notes;
        auto unshown = notes_.begin();
        for (; unshown != notes_.end() && text.size() + std::ssize(*unshown) <= kMostLetters; ++unshown) {
            text += '\n' + qt(*unshown);
        }
        text_->setText(text);
        more_->setText(qt(counted(notes_.end() - unshown, "more note")) + "…");
        more_->setHidden(unshown == notes_.end());
        location_ = QFileInfo(qt(notice.location.value_or("")));
        reveal_->setHidden(!notice.location);
        setRole(*this, notice.isError ? "failure" : "success");
        show();
    }

    QFileInfo location_;
    std::vector<std::string> notes_;
    QLabel* text_ = paragraph();
    QPushButton* more_ = button(
        "moreNotes", {}, {}, [this] { showSentences(this, "Notes", notes_); }, "link");
    QPushButton* reveal_ = button(
        "revealFolder", "Open the folder", {},
        [this] {
            QDesktopServices::openUrl(QUrl::fromLocalFile(location_.isDir() ? location_.filePath() : location_.path()));
        },
        "link");
};

}  // namespace

QWidget* makeNoticeBar(Session& session) {
    return new NoticeBar(session);
}

}  // namespace softsensor
