package util.csv;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.*;
import java.util.*;

public class CsvTableReader {
    private static final char QUOTE = '"';
    private final char separator;
    private int skipped;

    public CsvTableReader(char separator) {
        this.separator = separator;
    }

    /** Splits one row, honouring quotes. */
    List<String> split(String line) {
        List<String> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c == QUOTE) {
                quoted = !quoted;
            } else if (c == separator && !quoted) {
                cells.add(cell.toString().trim());
                cell.setLength(0);
            } else {
                cell.append(c);
            }
        }
        cells.add(cell.toString().trim());
        return cells;
    }

    public List<Map<String, String>> read(Path file) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        try (BufferedReader in = Files.newBufferedReader(file)) {
            List<String> header = split(in.readLine());
            String line;
            while ((line = in.readLine()) != null) {
                List<String> cells = split(line);
                if (cells.size() != header.size()) {
                    skipped++;
                    continue;
                }
                Map<String, String> row = new HashMap<>();
                for (int k = 0; k < cells.size(); k++)
                    row.put(header.get(k), cells.get(k));
                rows.add(row);
            }
        } catch (NoSuchFileException e) {
            System.err.println("No such file: " + file);
        }
        return rows;
    }

    public int getSkipped() {
        return skipped;
    }
}
