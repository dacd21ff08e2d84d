package io.mzmysql.replication.types.json;

import io.mzmysql.replication.types.json.JsonPath.Index;
import io.mzmysql.replication.types.json.JsonPath.Leg;
import io.mzmysql.replication.types.json.JsonPath.Member;
import io.mzmysql.replication.types.json.JsonPath.Place;
import io.mzmysql.replication.types.json.JsonPath.Range;
import io.mzmysql.replication.types.json.JsonPath.Wildcard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiConsumer;

/** Follows a path one leg at a time, from all the values that the legs before it matched. */
final class JsonSearch {
  private record Match(Place place, Json value) {
    Match child(Object step, Json child) {
      return new Match(new Place(place, step), child);
    }
  }

  private JsonSearch() {}

  /** If it wraps, a value that is no array counts as an array of itself. */
  static void run(List<Leg> legs, Json document, boolean wraps, BiConsumer<Place, Json> visitor) {
    List<Match> matches = List.of(new Match(Place.ROOT, document));
    boolean mayRepeat = false;
    for (Leg leg : legs) {
      var next = new ArrayList<Match>(matches.size());
      for (Match match : matches) {
        boolean indexes = leg instanceof Index || leg instanceof Range;
        if (wraps || !indexes || match.value instanceof Json.Array) {
          follow(leg, match, next);
        }
      }
      if (mayRepeat) {
        var seen = new HashSet<Place>();
        next.removeIf(match -> !seen.add(match.place));
      }
      mayRepeat |= leg == Wildcard.DESCENDANTS;
      matches = next;
    }
    for (Match match : matches) {
      visitor.accept(match.place, match.value);
    }
  }

  private static void follow(Leg leg, Match from, List<Match> found) {
    if (leg instanceof Member member) {
      Json child = from.value instanceof Json.Members object ? object.member(member) : null;
      if (child != null) {
        found.add(from.child(member.key(), child));
      }
    } else if (leg instanceof Index index) {
      range(index, index, from, found);
    } else if (leg instanceof Range range) {
      range(range.first(), range.last(), from, found);
    } else if (leg == Wildcard.DESCENDANTS) {
      found.add(from);
      children(from).forEach(child -> follow(leg, child, found));
    } else if ((leg == Wildcard.ELEMENTS) == (from.value instanceof Json.Array)) {
      found.addAll(children(from));
    }
  }

  private static void range(Index first, Index last, Match from, List<Match> found) {
    if (from.value instanceof Json.Array array) {
      int size = array.elements().size();
      int end = Math.min(last.position(size), size - 1);
      for (int i = Math.max(first.position(size), 0); i <= end; i++) {
        found.add(from.child(i, array.elements().get(i)));
      }
    } else if (first.position(1) <= 0 && last.position(1) >= 0) {
      found.add(from);
    }
  }

  private static List<Match> children(Match parent) {
    var children = new ArrayList<Match>();
    if (parent.value instanceof Json.Members object) {
      object.members().forEach((key, value) -> children.add(parent.child(key, value)));
    } else if (parent.value instanceof Json.Array array) {
      array.elements().forEach(element -> children.add(parent.child(children.size(), element)));
    }
    return children;
  }
}
