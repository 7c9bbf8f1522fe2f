#include "features/window_timer.h"

#include <QAbstractButton>
#include <QCoreApplication>
#include <QEventLoop>
#include <QTabBar>
#include <QWheelEvent>
#include <ctime>

namespace softsensor {

TimedWindow::TimedWindow() {
    QObject::connect(&session, &Session::noticed,
                     [this](const Notice& notice) { error_ = notice.isError ? notice.text : error_; });
    window.show();
}

WindowTime TimedWindow::time(const std::function<void()>& act) {
    constexpr int kTickMs = 5;
    constexpr int kRestMs = 300;
    constexpr std::clock_t kBusyPerTick = CLOCKS_PER_SEC / 1000;
    QEventLoop loop;
    QElapsedTimer clock;
    QTimer ticks;
    qint64 lastTick = 0;
    qint64 lastBusy = 0;
    qint64 longest = 0;
    std::clock_t processorTime = std::clock();
    QObject::connect(&ticks, &QTimer::timeout, [&] {
        const qint64 now = clock.elapsed();
        longest = std::max(longest, now - std::exchange(lastTick, now));
        const std::clock_t before = std::exchange(processorTime, std::clock());
        lastBusy = session.jobs().isBusy() || processorTime - before > kBusyPerTick ? now : lastBusy;
        if (now - lastBusy > kRestMs) {
            loop.quit();
        }
    });
    clock.start();
    ticks.setTimerType(Qt::PreciseTimer);
    ticks.start(kTickMs);
    act();
    loop.exec();
    if (!error_.isEmpty()) {
        throw std::runtime_error(error_.toStdString());
    }
    return {static_cast<double>(lastBusy) / 1000, static_cast<double>(longest)};
}

void TimedWindow::click(const QString& button) {
    window.findChild<QAbstractButton*>(button)->click();
}

void TimedWindow::turnWheel(const QString& chart) {
    auto* const plot = window.findChild<QWidget*>(chart)->findChild<QWidget*>();
    QWheelEvent turn(plot->rect().center(), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(plot, &turn);
}

void TimedWindow::showTab(const QString& tabs, int index) {
    auto* const owner = window.findChild<QWidget*>(tabs);
    (owner->inherits("QTabBar") ? static_cast<QTabBar*>(owner)
                                : owner->findChild<QTabBar*>({}, Qt::FindDirectChildrenOnly))
        ->setCurrentIndex(index);
}

}  // namespace softsensor
