"""Ridge regression, one row at a time."""

import math

import numpy as np

from msggen.learners import checks
from msggen.learners.base import State
from msggen.learners.checks import Array, Positions
from msggen.learners.packing import pack, unpack


class Ridge:
    """Keeps θ̂ = V⁻¹XᵀY for V = XᵀX + λI, in O(d²) a row.

    V⁻¹ is held as a square root F, with V⁻¹ = FFᵀ (Potter's update), so that no amount of
    rounding can give a row a negative variance.
    """

    def __init__(self, dimension: int, regularisation: float) -> None:
        self.dimension = checks.matrix_side(dimension)
        self.regularisation = checks.number("regularisation", regularisation, 1e-12)
        self.weights: Array = np.zeros(self.dimension)
        self._root: Array = np.eye(self.dimension) / math.sqrt(self.regularisation)
        self.log_det = 0.0
        """ln(det V / det λI)."""
        self.loss = 0.0
        """The least value of ‖Y − Xθ‖² + λ‖θ‖²."""

    def variances(self, rows: Array) -> Array:
        """xᵀV⁻¹x for each row x."""
        roots = rows.dot(self._root)
        variances: Array = np.vecdot(roots, roots)
        return variances

    def distance(self, weights: Array) -> float:
        """‖θ − θ̂‖ in the norm of V."""
        return float(np.linalg.norm(np.linalg.solve(self._root, weights - self.weights)))

    def learn(self, row: Array, target: float) -> None:
        root = row.dot(self._root)
        growth = 1 + float(root.dot(root))
        direction = self._root.dot(root)
        error = target - float(row.dot(self.weights))
        self.weights += direction * (error / growth)
        self._root -= direction[:, None].dot(root[None] / (growth + math.sqrt(growth)))
        self.log_det += math.log(growth)
        self.loss += error**2 / growth

    def learned(self) -> State:
        return {
            "weights": self.weights.tolist(),
            "root": pack(self._root),
            "log_det": self.log_det,
            "loss": self.loss,
        }

    def recall(self, learned: State) -> None:
        self.weights[:] = checks.learned_array("weights", learned["weights"], self.dimension)
        self._root = unpack("root", learned["root"], self.dimension)
        self.log_det = checks.learned_amount("log_det", learned["log_det"])
        self.loss = checks.learned_amount("loss", learned["loss"])

    def inherit(self, old: "Ridge", theirs: Positions, ours: Positions) -> None:
        self.weights[ours] = old.weights[theirs]
        self._root[np.ix_(ours, ours)] = np.linalg.qr(old._root[theirs].T).R.T
        relative = self._root * math.sqrt(self.regularisation)
        self.log_det = max(0.0, -2 * float(np.linalg.slogdet(relative).logabsdet))
