package io.mzmysql.sql.function.string;

import io.mzmysql.sql.expr.SqlError;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How FORMAT writes a number in some of MySQL's locales.
 *
 * @param group what stands between groups of three digits
 */
record Separators(char point, String group, String locales) {
  private static final List<Separators> ALL =
      List.of(
          new Separators(
              '.',
              ",",
              "en_US ar_AE ar_EG en_AU en_CA en_GB en_NZ en_PH en_ZA es_MX es_PE es_US he_IL ja_JP ko_KR ms_MY th_TH zh_CN zh_HK zh_TW"),
          new Separators(
              ',',
              ".",
              "da_DK de_BE de_DE de_LU es_AR es_CL es_CO es_ES es_VE hu_HU id_ID is_IS lt_LT nb_NO no_NO ro_RO tr_TR uk_UA vi_VN"),
          new Separators(
              ',',
              "",
              "ca_ES de_AT el_GR fr_BE fr_CA fr_CH fr_FR hr_HR it_IT nl_BE nl_NL pl_PL pt_BR pt_PT sl_SI"),
          new Separators(',', " ", "cs_CZ et_EE fi_FI lv_LV ru_RU sk_SK sv_FI sv_SE"),
          new Separators('.', "", "ar_SA sr_RS"),
          new Separators('.', "'", "de_CH"),
          new Separators(',', "'", "it_CH"));

  private static final Map<String, Separators> BY_LOCALE =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    ALL.forEach(
        each -> List.of(each.locales.split(" ")).forEach(locale -> BY_LOCALE.put(locale, each)));
  }

  static Separators of(String locale) {
    Separators separators = BY_LOCALE.get(locale);
    if (separators == null) {
      throw SqlError.unsupported("FORMAT in the locale " + locale);
    }
    return separators;
  }

  String format(String plain) {
    var text = new StringBuilder(plain.replace('.', point));
    int end = plain.contains(".") ? plain.indexOf('.') : plain.length();
    for (int at = end - 3; at > (plain.startsWith("-") ? 1 : 0); at -= 3) {
      text.insert(at, group);
    }
    return text.toString();
  }
}
