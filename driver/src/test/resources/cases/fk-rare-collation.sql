-- title: Cascades under collations of other languages
-- not on MARIADB: it lacks the collation
-- reloads: allowed
-- before
CREATE TABLE p (k VARCHAR(5) COLLATE utf8mb4_de_pb_0900_ai_ci PRIMARY KEY);
CREATE TABLE c (k VARCHAR(5) COLLATE utf8mb4_de_pb_0900_ai_ci, n INT, PRIMARY KEY (k, n), FOREIGN KEY (k) REFERENCES p (k) ON DELETE CASCADE);
INSERT INTO p VALUES ('ä'), ('a');
INSERT INTO c VALUES ('ae', 1), ('a', 2);
-- after
DELETE FROM p WHERE k = 'ä';
