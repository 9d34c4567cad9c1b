import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A trie for autocompletion. */
public final class PrefixIndex {
    private static class Node {
        final Map<Character, Node> children = new TreeMap<>();
        boolean terminal;
    }

    private final Node root = new Node();
    private int size = 0;

    public PrefixIndex(String... words) {
        for (String w : words) add(w);
    }

    public synchronized boolean add(String word) {
        if (word == null || word.isEmpty()) {
            throw new IllegalArgumentException("empty word");
        }
        Node node = root;
        for (char ch : word.toLowerCase().toCharArray()) {
            node = node.children.computeIfAbsent(ch, c -> new Node());
        }
        if (node.terminal) return false;
        node.terminal = true;
        size++;
        return true;
    }

    public List<String> complete(String prefix, int limit) {
        List<String> out = new ArrayList<>();
        Node node = root;
        int i = 0;
        while (node != null && i < prefix.length()) {
            node = node.children.get(prefix.charAt(i++));
        }
        if (node != null) collect(node, prefix, limit, out);
        return out;
    }

    private void collect(Node node, String path, int limit, List<String> out) {
        if (out.size() >= limit) return; // enough already
        if (node.terminal) out.add(path);
        for (Map.Entry<Character, Node> e : node.children.entrySet()) {
            collect(e.getValue(), path + e.getKey(), limit, out);
        }
    }

    @Override
    public String toString() {
        return "PrefixIndex(" + size + (size == 1 ? " word)" : " words)");
    }
}
