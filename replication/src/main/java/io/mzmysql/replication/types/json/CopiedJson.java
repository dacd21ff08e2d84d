package io.mzmysql.replication.types.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;

/**
 * Gets the types inside documents through SQL, which never shows MySQL's binary form. Where they
 * are wanted, a document is sent after a sign and the types of all its values.
 */
public final class CopiedJson {
  private static final char TYPED = '#';

  /** Sent in place of types and text that together pass max_allowed_packet. */
  private static final char TOO_LONG = '!';

  /**
   * The types of the root, of all members, and of all elements. Under GROUP BY, JSON_TABLE takes no
   * bare column.
   */
  private static final String WITH_TYPES =
      """
      COALESCE(CONCAT('#', JSON_ARRAY(JSON_TYPE(%1$s),\
       (SELECT JSON_ARRAYAGG(JSON_TYPE(mz_v)) FROM JSON_TABLE(COALESCE(%1$s), '$**.*' COLUMNS (mz_v JSON PATH '$')) AS mz_t),\
       (SELECT JSON_ARRAYAGG(JSON_TYPE(mz_v)) FROM JSON_TABLE(COALESCE(%1$s), '$**[*]' COLUMNS (mz_v JSON PATH '$')) AS mz_t)),\
       '#', %1$s), IF(%1$s IS NULL, NULL, '!'))""";

  /**
   * Types are asked for only if a string reads like a date, a time or bytes, and the document then
   * differs from its own text. The variable spares the server from printing it for each test.
   */
  private static final String WITH_TYPES_IF_IN_DOUBT =
      """
      IF(((@mz_json := CONVERT(%1$s USING binary)) LIKE '%%"____-__-__"%%'\
       OR @mz_json LIKE '%%:__.______"%%' OR @mz_json LIKE '%%"base64:type%%')\
       AND IF(JSON_VALID(CONVERT(@mz_json USING utf8mb4)),\
       %1$s <> CAST(CONVERT(@mz_json USING utf8mb4) AS JSON), TRUE), %2$s, @mz_json)""";

  /** MySQL did not send a document, which is over its limit as text or with its types. */
  public static final class TooLong extends RuntimeException {
    private static final long serialVersionUID = 1;

    private TooLong() {
      super(
          "a JSON document, as text with the types of its values, is longer than MySQL's max_allowed_packet. Raise that, or name the column in excludeColumns.");
    }
  }

  private final Iterator<Json> memberTypes;
  private final Iterator<Json> elementTypes;

  private CopiedJson(List<Json> types) {
    memberTypes = types.get(1).asElements().iterator();
    elementTypes = types.get(2).asElements().iterator();
  }

  public static String select(String document, JsonStorage storage) {
    return switch (storage) {
      case TEXT -> document;
      case STRING_TYPES ->
          WITH_TYPES_IF_IN_DOUBT.formatted(document, WITH_TYPES.formatted(document));
      case ALL_TYPES -> WITH_TYPES.formatted(document);
    };
  }

  /** Whether what {@link #select} gave is only text, which is then the stored form too. */
  public static boolean isPlain(byte[] array, int offset, int length) {
    return length > 0 && array[offset] != TYPED && array[offset] != TOO_LONG;
  }

  /** The stored form of what is not plain. */
  public static byte[] toStored(byte[] array, int offset, int length, JsonStorage storage) {
    // With only a warning, MySQL empties a text that is too long by itself.
    if (length == 0 || array[offset] == TOO_LONG || array[offset + length - 1] == TYPED) {
      throw new TooLong();
    }
    String sent = new String(array, offset, length, UTF_8);
    int end = sent.indexOf(TYPED, 1);
    List<Json> types = Json.parsePrinted(sent.substring(1, end)).asElements();
    Json document = Json.parsePrinted(sent.substring(end + 1));
    return storage.write(new CopiedJson(types).typed(document, types.get(0)));
  }

  /** MySQL's ** lists the children of a container together, before any of their own. */
  private Json typed(Json value, Json type) {
    if (value instanceof Json.Members object) {
      Iterator<Json> types = next(memberTypes, object.members().size());
      var members = new TreeMap<>(object.members());
      members.replaceAll((key, member) -> typed(member, types.next()));
      return new Json.Members(members);
    } else if (value instanceof Json.Array array) {
      Iterator<Json> types = next(elementTypes, array.elements().size());
      var elements = new ArrayList<>(array.elements());
      elements.replaceAll(element -> typed(element, types.next()));
      return new Json.Array(elements);
    }
    Mark mark = Mark.named(type.unquoted());
    return mark == null ? value : mark.read(value.unquoted());
  }

  private static Iterator<Json> next(Iterator<Json> types, int count) {
    var taken = new ArrayList<Json>(count);
    while (taken.size() < count) {
      taken.add(types.next());
    }
    return taken.iterator();
  }
}
