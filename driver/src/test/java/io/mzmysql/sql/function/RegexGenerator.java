package io.mzmysql.sql.function;

import java.util.Random;

/** Makes calls of the REGEXP functions, with patterns from all of ICU's syntax and some errors. */
final class RegexGenerator {
  private static final String[] CHARACTERS =
      "a,a,a,b,b,A,B,s,S,ß,ſ,f,i,ﬁ,İ,ı,k,\u212A,é,É,\u0301,σ,ς,1,٣,_,-, ,\u00A0,\n,\r,\r\n,\u0085,\u000B,\t,😀,\u200D,山,&,]"
          .split(",");
  private static final String[] ATOMS =
      (". . \\w \\W \\d \\D \\s \\S \\h \\H \\v \\V \\R \\X \\p{L} \\p{Lu} \\P{Ll} \\p{Greek} \\p{M} [:alpha:]"
              + " \\x61 \\u00DF \\x{1F600} \\0141 \\cJ \\n \\r \\. \\y \\Qa.\\E \\1 \\2 \\k<n> ss fi"
              + " \\N{DIGIT_ONE} \\uD83D\\uDE00")
          .split(" ");
  private static final String[] ANCHORS =
      "^ $ ^ $ \\b \\B \\A \\Z \\z \\G (?i) (?-i) (?m) (?s) (?x) (?d) (?#c)".split(" ");
  private static final String[] GROUPS =
      "( ( ( (?: (?: (?> (?= (?! (?<= (?<! (?<n> (?i: (?-i: (?sm:".split(" ");
  private static final String[] QUANTIFIERS =
      "* + ? * + ? *? +? ?? *+ ++ ?+ {2} {0,2} {1,} {2,} {1,2}? {0} {2,}? {1,3}+".split(" ");
  private static final String[] MEMBERS =
      ("a-z A-Z 0-9 à-ÿ \\w \\W \\d \\s \\S \\p{Lu} \\P{L} [:alpha:] [:upper:] [:^lower:] [:punct:]"
              + " [:space:] [:alnum:] [:graph:] [:print:] [:blank:] [:cntrl:] [:xdigit:] - -- & && ^ \\] \\b :")
          .split(" ");
  private static final String[] NOISE =
      "( ) [ ] { } * + ? \\ | # (? {1 {2,1} \\x \\p \\0".split(" ");
  private static final String[] REPLACEMENTS =
      "<$0> <$0> [$1] $2$1 - ${n} $ \\$ \\ \\u00e9 $10 \\n".split(" ");
  private static final String[] MATCH_TYPES = {"c", "c", "i", "i", "cm", "in", "mu", "cnu"};

  private final Random random;

  RegexGenerator(long seed) {
    random = new Random(seed);
  }

  String next() {
    var subject = new StringBuilder();
    for (int i = random.nextInt(9); i > 0; i--) {
      subject.append(character());
    }
    String both = quote(subject.toString()) + ", " + quote(pattern(2));
    int position = random.nextInt(4) == 0 ? 1 + random.nextInt(4) : 1;
    int occurrence = random.nextInt(3) == 0 ? random.nextInt(4) : 0;
    String rest = position + ", " + occurrence;
    String type = quote(pick(MATCH_TYPES));
    return switch (random.nextInt(6)) {
      case 0 -> "REGEXP_INSTR(%s, %s, %d, %s)".formatted(both, rest, random.nextInt(2), type);
      case 1 -> "REGEXP_SUBSTR(%s, %s, %s)".formatted(both, rest, type);
      default -> "REGEXP_REPLACE(%s, %s, %s, %s)".formatted(both, replacement(), rest, type);
    };
  }

  private String replacement() {
    return quote(random.nextBoolean() ? "<$0>" : pick(REPLACEMENTS));
  }

  private String pattern(int depth) {
    var pattern = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      int kind = random.nextInt(40);
      if (kind < 5) {
        pattern.append(pick(ANCHORS));
      } else if (kind < 8) {
        pattern.append(kind == 5 ? pick(NOISE) : "|");
      } else {
        pattern.append(atom(depth)).append(random.nextInt(3) == 0 ? pick(QUANTIFIERS) : "");
      }
    }
    return pattern.toString();
  }

  private String atom(int depth) {
    return switch (random.nextInt(depth > 0 ? 7 : 5)) {
      case 0, 1 -> character();
      case 2, 3 -> pick(ATOMS).replace('_', ' ');
      case 4 -> set(1);
      default -> pick(GROUPS) + pattern(depth - 1) + ")";
    };
  }

  private String set(int depth) {
    var set = new StringBuilder(random.nextInt(4) == 0 ? "[^" : "[");
    for (int i = random.nextInt(4); i >= 0; i--) {
      int kind = random.nextInt(6);
      set.append(kind < 2 ? character() : kind == 2 && depth > 0 ? set(0) : pick(MEMBERS));
    }
    return set + "]";
  }

  private String character() {
    return CHARACTERS[random.nextInt(random.nextBoolean() ? 8 : CHARACTERS.length)];
  }

  private String pick(String[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String quote(String text) {
    return "'" + text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") + "'";
  }
}
