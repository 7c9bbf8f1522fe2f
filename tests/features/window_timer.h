#pragma once

#include "gui/main_window.h"

namespace softsensor {

struct WindowTime {
    double seconds = 0;
    double longestStallMs = 0;
    double megabytes = 0;  // The most that the process held.
};

/// The real window, and how long it takes over things.
class TimedWindow {
public:
    TimedWindow();

    /// Until the jobs have ended and the program has come to rest. An error in the window throws.
    WindowTime time(const std::function<void()>& act);
    void click(const QString& button);
    void turnWheel(const QString& chart);
    void showTab(const QString& tabs, int index);

    Session session;
    MainWindow window{session, {}};

private:
    QString error_;
};

}  // namespace softsensor
