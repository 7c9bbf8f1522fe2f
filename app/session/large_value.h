#pragma once

#include <QThreadPool>
#include <memory>

namespace softsensor {

/// It is freed on another thread. The window usually holds the last reference, and would stall.
template <typename T>
std::shared_ptr<T> shareLarge(T value) {
    return {new T(std::move(value)),
            [](T* unused) { QThreadPool::globalInstance()->start([unused] { delete unused; }); }};
}

}  // namespace softsensor
