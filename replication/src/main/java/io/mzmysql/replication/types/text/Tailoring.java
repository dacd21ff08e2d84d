package io.mzmysql.replication.types.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The letters, and sequences such as the Czech ch, that a language's collation weighs otherwise
 * than the general one does.
 *
 * <p>The resource, written by the tests' {@code TailoringGenerator}, has a line for each: the
 * language's rules, the sequence and its WEIGHT_STRING, with tabs between them.
 */
final class Tailoring {
  static final String RESOURCE = "tailorings.tsv.gz";
  static final Tailoring NONE = new Tailoring();

  /** The chars of the longest sequence, the Hungarian ddzs. */
  static final int LONGEST = 4;

  private static final int WEIGHT_DIGITS = 4;

  /** A sequence of so many chars, with its weights by level. */
  record Entry(int length, List<int[]> levels) {}

  private final Map<String, Entry> entries = new HashMap<>();
  private final BitSet firstChars = new BitSet();

  private Tailoring() {}

  static Tailoring load(String rules) {
    var tailoring = new Tailoring();
    try (var in =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Tailoring.class.getResourceAsStream(RESOURCE)), UTF_8))) {
      String prefix = rules + "\t";
      in.lines()
          .filter(line -> line.startsWith(prefix))
          .map(line -> line.split("\t", -1))
          .forEach(fields -> tailoring.add(fields[1], fields[2]));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the rules " + rules, e);
    }
    return tailoring;
  }

  /** The weights of a WEIGHT_STRING in hexadecimal, where a zero stands between two levels. */
  static List<int[]> levels(String hex) {
    var levels = new ArrayList<int[]>();
    var level = new ArrayList<Integer>();
    for (int at = 0; at <= hex.length(); at += WEIGHT_DIGITS) {
      int weight = at < hex.length() ? HexFormat.fromHexDigits(hex, at, at + WEIGHT_DIGITS) : 0;
      if (weight != 0) {
        level.add(weight);
      } else {
        levels.add(level.stream().mapToInt(Integer::intValue).toArray());
        level.clear();
      }
    }
    return levels;
  }

  boolean mayStartWith(char c) {
    return firstChars.get(c);
  }

  /** The longest sequence that starts at an index. */
  @Nullable Entry at(String text, int index) {
    Entry found = null;
    if (mayStartWith(text.charAt(index))) {
      for (int end = Math.min(index + LONGEST, text.length());
          found == null && end > index;
          end--) {
        found = entries.get(text.substring(index, end));
      }
    }
    return found;
  }

  private void add(String sequence, String weights) {
    entries.put(sequence, new Entry(sequence.length(), levels(weights)));
    firstChars.set(sequence.charAt(0));
  }
}
