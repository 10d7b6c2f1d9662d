// Arithmetic that JavaScript lacks.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(a: number[], b: number[]) => number} */
export const dot = (a, b) => a.reduce((total, value, index) => total + value * b[index], 0);
