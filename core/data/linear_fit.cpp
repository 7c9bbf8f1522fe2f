#include "data/linear_fit.h"

#include <Eigen/Cholesky>

namespace softsensor {
namespace {

using Rows = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <typename M>
auto viewOf(M& matrix) {
    using Viewed = std::conditional_t<std::is_const_v<M>, const Rows, Rows>;
    return Eigen::Map<Viewed>(matrix.cells().data(), static_cast<Eigen::Index>(matrix.rows()),
                              static_cast<Eigen::Index>(matrix.columns()));
}

}  // namespace

Matrix<double> predictLinearly(const Matrix<double>& features, const Matrix<double>& targets,
                               std::span<const std::size_t> trainingRows, double ridge) {
    Matrix<double> known = features.selectRows(trainingRows);
    Matrix<double> answers = targets.selectRows(trainingRows);
    auto x = viewOf(known);
    auto y = viewOf(answers);
    // From the first row, so that a constant feature becomes exactly zero.
    const Eigen::RowVectorXd first = x.row(0);
    const Eigen::RowVectorXd centre = first + (x.rowwise() - first).colwise().mean();
    const Eigen::RowVectorXd level = y.colwise().mean();
    x.rowwise() -= centre;
    y.rowwise() -= level;

    Eigen::MatrixXd gram = x.transpose() * x;
    const Eigen::VectorXd scale =
        gram.diagonal().unaryExpr([](double energy) { return energy > 0 ? 1 / std::sqrt(energy) : 0.0; });
    gram = scale.asDiagonal() * gram * scale.asDiagonal();
    gram.diagonal().array() += ridge;
    Eigen::MatrixXd weights = x.transpose() * y;
    weights = scale.asDiagonal() * weights;
    gram.ldlt().solveInPlace(weights);
    weights = scale.asDiagonal() * weights;

    Matrix<double> predictions(features.rows(), targets.columns());
    for (Eigen::Index row = 0; row < viewOf(features).rows(); ++row) {
        viewOf(predictions).row(row) = level + (viewOf(features).row(row) - centre).lazyProduct(weights);
    }
    return predictions;
}

}  // namespace softsensor
