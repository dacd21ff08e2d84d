-- title: MariaDB's default, NO PAD and UCA 14 collations
-- before
CREATE TABLE t (id INT PRIMARY KEY, plain VARCHAR(9) CHARSET utf8mb4, nopad VARCHAR(9) COLLATE utf8mb4_general_nopad_ci, bin VARCHAR(9) COLLATE utf8mb4_nopad_bin,
  latin VARCHAR(9) COLLATE latin1_swedish_nopad_ci INVISIBLE, uca VARCHAR(9) COLLATE utf8mb4_uca1400_ai_ci, rare VARCHAR(9) COLLATE utf8mb4_uca1400_swedish_as_cs, KEY (nopad), KEY (uca));
CREATE TABLE words (id INT PRIMARY KEY AUTO_INCREMENT, w VARCHAR(9));
INSERT INTO words (w) VALUES ('a'), ('a '), ('A'), ('á'), ('ß'), ('ss'), ('s'), ('a\t'), (''), (' '), ('Z'), ('_');
INSERT INTO t (id, plain, nopad, bin, latin, uca, rare) SELECT id, w, w, w, w, w, w FROM words;
-- after
CREATE TABLE live (w VARCHAR(9) CHARSET utf8mb4, k VARCHAR(9) COLLATE uca1400_ai_ci);
INSERT INTO live SELECT w, w FROM words;
INSERT INTO t (id, plain, nopad, bin, latin, uca, rare) SELECT id + 100, w, w, w, w, w, w FROM words;
-- check
SELECT GROUP_CONCAT(id ORDER BY plain, id), GROUP_CONCAT(id ORDER BY nopad, id), GROUP_CONCAT(id ORDER BY bin, id), GROUP_CONCAT(id ORDER BY latin, id), GROUP_CONCAT(id ORDER BY uca, id) FROM t;
SELECT COUNT(DISTINCT plain), COUNT(DISTINCT nopad), COUNT(DISTINCT bin), COUNT(DISTINCT latin), COUNT(DISTINCT uca) FROM t;
SELECT id FROM t WHERE nopad = 'A' OR uca = 'SS';
SELECT COLLATION(w), COLLATION(k), COLLATION(CONVERT(w USING utf8mb4)), COLLATION(_utf8mb4'a'), w = 's', k = 'ss' FROM live;
