for (const text of ['ΟΔΟΣ', 'ΟΔΟΣ ΟΔΟΣ.', 'Σ', 'ΑΣΣ', 'ΑΣ1', '1Σ', 'Α.Σ', "ΑΣ'Α", 'ΑΣ\u0301', '\u{10400}Σ']) console.log(text.toLowerCase());
