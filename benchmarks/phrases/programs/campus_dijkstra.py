# Algorithms II, problem sheet 3
# Shortest walks across campus, by Dijkstra's method.
# Weights are minutes and must not be negative.
import heapq
import math


class Graph:
    """An undirected graph with weighted edges."""

    def __init__(self):
        self.edges = {}

    def connect(self, a, b, minutes):
        assert minutes >= 0, "negative weight"
        self.edges.setdefault(a, []).append((b, minutes))
        self.edges.setdefault(b, []).append((a, minutes))

    def search(self, start):
        dist = {node: math.inf for node in self.edges}
        dist[start] = 0
        parent = {}
        heap = [(0, start)]
        while heap:
            cost, node = heapq.heappop(heap)
            if cost > dist[node]:
                continue  # stale entry
            for other, weight in self.edges[node]:
                if cost + weight < dist[other]:
                    dist[other] = cost + weight
                    parent[other] = node
                    heapq.heappush(heap, (dist[other], other))
        return dist, parent

    def route(self, start, goal):
        """Return the time and the stops, or None if there is no way."""
        dist, parent = self.search(start)
        if dist.get(goal, math.inf) == math.inf:
            return None
        path = [goal]
        while path[-1] != start:
            path.append(parent[path[-1]])
        path.reverse()
        return dist[goal], path


def test():
    campus = Graph()
    campus.connect("gate", "library", 4)
    campus.connect("gate", "gym", 9)
    campus.connect("library", "gym", 3)
    campus.connect("farm", "barn", 1)
    assert campus.route("gate", "gym") == (7, ["gate", "library", "gym"])
    assert campus.route("gate", "barn") is None
    print("all tests passed")


if __name__ == "__main__":
    test()
