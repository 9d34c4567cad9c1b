import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Cheapest way to cable a set of villages (Kruskal's algorithm).
 * Uses union-find with path halving and union by size.
 *
 * @author Tutorial group B
 */
public class KruskalCables {
    record Edge(int from, int to, int cost) {}

    private final int[] parent;
    private final int[] size;
    private final List<Edge> edges = new ArrayList<>();

    public KruskalCables(int villages) {
        parent = new int[villages];
        size = new int[villages];
        for (int v = 0; v < villages; v++) {
            parent[v] = v;
            size[v] = 1;
        }
    }

    public void link(int from, int to) {
        link(from, to, 1);
    }

    public void link(int from, int to, int cost) {
        if (from == to) throw new IllegalArgumentException("self loop");
        edges.add(new Edge(from, to, cost));
    }

    private int find(int v) {
        while (parent[v] != v) {
            parent[v] = parent[parent[v]];
            v = parent[v];
        }
        return v;
    }

    private boolean merge(int a, int b) {
        int big = find(a), small = find(b);
        if (big == small) return false;
        if (size[big] < size[small]) {
            int spare = big;
            big = small;
            small = spare;
        }
        parent[small] = big;
        size[big] += size[small];
        return true;
    }

    /** Total cost of the spanning tree. */
    public int solve() {
        edges.sort(Comparator.comparingInt(Edge::cost));
        int total = 0, used = 0;
        for (Edge e : edges) {
            if (merge(e.from(), e.to())) {
                total += e.cost();
                used++;
            }
        }
        if (used < parent.length - 1) throw new IllegalStateException("not connected");
        return total;
    }

    public static void main(String[] args) {
        KruskalCables map = new KruskalCables(4);
        map.link(0, 1, 7);
        map.link(1, 2);
        map.link(2, 3, 5);
        try {
            System.out.println("Cost: " + map.solve());
        } catch (IllegalStateException ex) {
            System.err.println(ex.getMessage());
        }
    }
}
