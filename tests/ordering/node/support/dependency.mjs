console.log('dependency runs');
export default 'value';
